// Anything that changes what should be on screen calls redraw(); the page is drawn once for all of them.

let draw = () => {};
let pending = false;

export function drawWith(drawPage) {
  draw = drawPage;
}

export function redraw() {
  if (pending) return;
  pending = true;
  Promise.resolve().then(() => {
    pending = false;
    draw();
  });
}
