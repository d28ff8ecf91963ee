// Streamlit draws the whole page again as a run starts, as its elements arrive, and as it ends.
// With React's scheduler held back until the end, a quick run is drawn once, after its pictures
// (early.js). A slow one is drawn as it goes. From a click until its result is drawn, the root has
// the attribute data-busy.

const LONGEST_HOLD = 120; // ms
const { postMessage } = MessagePort.prototype;
const { send } = WebSocket.prototype;
const heldPorts = [];
let holdTimer = null;
let runs = 0;
let picturesPainted;

const nextFrame = () => new Promise((done) => {
  requestAnimationFrame(() => setTimeout(done));
  setTimeout(done, LONGEST_HOLD); // a tab in the background has no frames
});

// React's scheduler wakes itself by posting null.
MessagePort.prototype.postMessage = function (...args) {
  if (holdTimer !== null && args[0] === null) heldPorts.push(this);
  else postMessage.apply(this, args);
};

function releaseDrawing() {
  clearTimeout(holdTimer);
  holdTimer = null;
  for (const port of heldPorts.splice(0)) port.postMessage(null);
}

async function watchRun({ data }) {
  const [bytes, run] = [new Uint8Array(data), runs];
  if (showEarly(bytes)) picturesPainted = nextFrame();
  // A run's last message says that no script is running: field 9 of its protobuf, and empty.
  if (String(bytes.subarray(-2)) !== "74,0") return;
  await picturesPainted;
  releaseDrawing();
  await nextFrame();
  if (run === runs) document.documentElement.toggleAttribute("data-busy", false);
}

// A request to run starts with field 11.
WebSocket.prototype.send = function (data) {
  if (this.protocol === "streamlit" && data[0] === 90) {
    this.addEventListener("message", watchRun); // once: a second call changes nothing
    document.documentElement.toggleAttribute("data-busy", true);
    runs++;
    holdTimer ??= setTimeout(releaseDrawing, LONGEST_HOLD);
  }
  return send.call(this, data);
};
