// Numbers, lists and dates as the page writes them.

/** "Ann, Bo and Cy" */
export function listed(items) {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} and ${items[items.length - 1]}`;
}

/** "1 point", "2 points" */
export function counted(count, noun) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/** "+3", "−2.5", "0" */
export function signed(number, decimals = 0) {
  const size = Math.abs(number).toFixed(decimals);
  return Number(size) === 0 ? size : `${number > 0 ? "+" : "−"}${size}`;
}

/** A chance never rounds to impossible or certain unless it is. */
export function percent(chance, decimals = 0) {
  const step = 10 ** -decimals;
  const shown = (100 * chance).toFixed(decimals);
  if (chance > 0 && Number(shown) === 0) return `<${step.toFixed(decimals)}%`;
  if (chance < 1 && Number(shown) === 100) return `>${(100 - step).toFixed(decimals)}%`;
  return `${shown}%`;
}

export function dated(moment) {
  const format = { day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit" };
  return new Date(moment).toLocaleString([], format);
}
