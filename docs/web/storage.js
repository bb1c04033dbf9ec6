// Answers live in this browser, one entry a step: {source, points}.
// The key holds the site's path, since one host may serve several courses.
const prefix = `perceptron-tutor:1:${new URL("../..", import.meta.url).pathname}:`;

export function read(name) {
  try {
    return JSON.parse(localStorage.getItem(prefix + name)) ?? {};
  } catch {
    return {};
  }
}

/** Returns false where the browser will not keep it. */
export function write(name, changes) {
  try {
    localStorage.setItem(prefix + name, JSON.stringify({ ...read(name), ...changes }));
  } catch {
    return false;
  }
  dispatchEvent(new Event("answers"));
  return true;
}

/** Call back on every change, whether made here or in another tab. */
export function watch(callback) {
  for (const event of ["answers", "storage", "pageshow"]) addEventListener(event, callback);
}

export const written = (course) =>
  course
    .map((step) => ({ ...step, source: read(step.name).source }))
    .filter((s) => s.source != null);
