// Submits an expense and waits for a person to answer. Exits with 0 if it is approved, and 1 if not.
//
//   COUNTERSIGN_TOKEN=cs_… node submit-and-wait.mjs "Conference" 1500.00 DataDays
import { setTimeout as sleep } from "node:timers/promises";

const { COUNTERSIGN_URL = "http://127.0.0.1:3000", COUNTERSIGN_TOKEN } = process.env;
const [title, amount, merchant] = process.argv.slice(2);

/** @param {string} path @param {object} [body] */
async function api(path, body) {
  const response = await fetch(new URL(`/api/v1${path}`, COUNTERSIGN_URL), {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${COUNTERSIGN_TOKEN}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (response.ok) return response.json();
  const outage = response.status === 429 || response.status >= 500;
  throw Object.assign(new Error(`${response.status} ${await response.text()}`), { refused: !outage });
}

const date = new Date().toISOString().slice(0, 10);
let request = await api("/requests", { title, lines: [{ amount, merchant, date }] });
if (request.status === "pending")
  console.log(`Request ${request.id} waits on: ${request.waitingOn.join(", ")}`);

while (request.status === "pending") {
  await sleep(2000);
  try {
    request = await api(`/requests/${request.id}`);
  } catch (error) {
    // An answer may take days, so the wait outlasts a restart of the server.
    if (error instanceof Error && "refused" in error && error.refused) throw error;
  }
}

console.log(`${request.outcome ?? request.status}: ${request.total.amount} ${request.total.currency}`);
process.exitCode = ["approved", "paid"].includes(request.status) ? 0 : 1;
