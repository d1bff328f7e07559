// Data that one screen needs beside the live state, such as the history.

import { redraw } from "./redraw.js";
import { request } from "./server.js";

const AGAIN_MS = 500;

export class Resource {
  /** It is fetched again and again while `isChanging(data)` holds, until closed. */
  constructor(path, isChanging = () => false) {
    Object.assign(this, { path, isChanging, data: null, error: null, closed: false });
    this.load();
  }

  async load() {
    try {
      this.data = await request("GET", this.path);
      this.error = null;
    } catch (error) {
      this.error = error.message;
    }
    redraw();
    if (this.data && this.isChanging(this.data)) setTimeout(() => this.closed || this.load(), AGAIN_MS);
  }

  close() {
    this.closed = true;
  }
}
