// Requests to the laptop. Every failure becomes an Error whose message is fit to show.

export const NO_ANSWER = "The table did not answer. Check the Wi-Fi, and that the laptop is awake.";
const PATIENCE_MS = 8000;
const UPLOAD_PATIENCE_MS = 90000;

/** The answer's JSON, or null where it has none. A body is sent as JSON unless it is a file. */
export async function request(method, path, body, patience = PATIENCE_MS, receipt = "") {
  const headers = receipt ? { Receipt: receipt } : {};
  const options = { method, headers, credentials: "same-origin", cache: "no-store" };
  const isFile = body instanceof Blob;
  if (body) {
    options.body = isFile ? body : JSON.stringify(body);
    headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  }
  const { status, answer } = await within(isFile ? UPLOAD_PATIENCE_MS : patience, exchange(path, options));
  if (status === 401) location.reload(); // the key was reset, and reloading shows the page for joining
  if (status >= 400) throw new Error(answer ? answer.error : `The table refused that (error ${status}).`);
  return answer;
}

async function exchange(path, options) {
  try {
    const response = await fetch(path, options);
    const isJson = response.status !== 204 && /json/.test(response.headers.get("Content-Type"));
    return { status: response.status, answer: isJson ? await response.json() : null };
  } catch (error) {
    throw new Error(NO_ANSWER);
  }
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

// A request made as a tablet falls asleep may never end, and Safari 12 cannot abort one.
function within(milliseconds, work) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(NO_ANSWER)), milliseconds);
    work.then(resolve, reject).then(() => clearTimeout(timer));
  });
}
