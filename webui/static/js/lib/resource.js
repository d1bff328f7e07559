// Data that one screen needs beside the live state, such as the history.

import { redraw } from "./redraw.js";
import { request } from "./server.js";

export class Resource {
  /**
   * It is fetched again and again while `isChanging(data)` holds, until closed.
   * @param {string} path @param {(data: any) => unknown} [isChanging]
   */
  constructor(path, isChanging = () => false, againMs = 500) {
    this.path = path;
    this.isChanging = isChanging;
    this.againMs = againMs;
    /** @type {any} */
    this.data = null;
    /** @type {string | null} */
    this.error = null;
    this.closed = false;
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
    if (this.data && this.isChanging(this.data)) setTimeout(() => this.closed || this.load(), this.againMs);
  }

  close() {
    this.closed = true;
  }
}
