// A browser that is past the warning already can load the secure port's icon, and need not read on.

const onward = document.getElementById("onward");
const probe = new Image();
probe.onload = () => location.replace(onward.href);
probe.src = `${onward.origin}/icon-180.png`;
