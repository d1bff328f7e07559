// Which frames are worth sending, and sending them. A frame that cannot go now is dropped, never queued.

const LONG_SIDE = 1280;
const SKETCH_SIDE = 256; // compared in cells of 2x2, so the smallest readable die covers several
const NOTICEABLE = 14 * 12; // levels of 255, summed over a cell's twelve values
const FEWEST_CELLS = 2;
const MOST_UNDER_WAY = 2;
const BEST_QUALITY = 0.8;
const WORST_QUALITY = 0.5;
const AFTER_MOTION_MS = 1500;
const AT_REST_MS = 1000;
const REPEAT_MS = 120;
const SLOW_MS = 250;
const PATIENCE_MS = 4000;

const small = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
const large = document.createElement("canvas").getContext("2d");

export class Frames {
  /** `answered(status, answer)` hears of each frame that went. Status 0 means that no answer came. */
  constructor(answered) {
    Object.assign(this, { answered, underWay: 0, quality: BEST_QUALITY, sent: [], sentAt: 0, movedAt: 0 });
  }

  /** Call it for each frame. The table's `eager` keeps them coming although nothing moves. */
  offer(video, address, eager) {
    if (this.underWay >= MOST_UNDER_WAY) return;
    const now = performance.now();
    const sketch = sketchOf(video);
    if (cellsApart(sketch, this.sent, NOTICEABLE) >= FEWEST_CELLS) this.movedAt = now;
    // In dim light a camera repeats its frames, and a repeat would show a rolling die at rest.
    const pause = cellsApart(sketch, this.sent, 0) ? 0 : REPEAT_MS;
    if (now - this.sentAt <= (eager || now - this.movedAt < AFTER_MOTION_MS ? pause : AT_REST_MS)) return;
    Object.assign(this, { sent: sketch, sentAt: now });
    this.post(address, jpegOf(video, this.quality));
  }

  // Not fetch, which Safari 12 cannot abort.
  post(address, jpeg) {
    const began = performance.now();
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.setRequestHeader("Content-Type", "image/jpeg");
    Object.assign(request, { timeout: PATIENCE_MS, responseType: "json" });
    request.onloadend = () => {
      const step = performance.now() - began > SLOW_MS ? -0.05 : 0.01;
      this.quality = Math.max(WORST_QUALITY, Math.min(BEST_QUALITY, this.quality + step));
      this.underWay -= 1;
      this.answered(request.status, request.response || {});
    };
    this.underWay += 1;
    request.send(jpeg);
  }
}

function draw(video, context, side) {
  const scale = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight)) / 2;
  const [width, height] = [video.videoWidth, video.videoHeight].map((each) => 2 * Math.round(each * scale));
  const { canvas } = context;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.imageSmoothingQuality = "medium"; // averages, so that noise does not pass for motion
  context.drawImage(video, 0, 0, width, height);
  return canvas;
}

function sketchOf(video) {
  const { width, height } = draw(video, small, SKETCH_SIDE);
  const { data } = small.getImageData(0, 0, width, height);
  const cells = new Uint16Array((width * height) / 4);
  for (let y = 0, at = 0; y < height; y += 1) {
    const row = (y >> 1) * (width >> 1);
    for (let x = 0; x < width; x += 1, at += 4) cells[row + (x >> 1)] += data[at] + data[at + 1] + data[at + 2];
  }
  return cells;
}

function cellsApart(one, other, levels) {
  if (one.length !== other.length) return Infinity;
  let count = 0;
  for (let at = 0; at < one.length; at += 1) if (Math.abs(one[at] - other[at]) > levels) count += 1;
  return count;
}

// Not toBlob, which Chrome puts off until the page is idle.
function jpegOf(video, quality) {
  const text = atob(draw(video, large, LONG_SIDE).toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return bytes;
}
