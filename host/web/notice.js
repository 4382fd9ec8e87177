// The sheet over the canvas, for when there is no game to see.

const part = (id) => document.getElementById(id);

/** Shows a message, with any cause and replay. Null takes the sheet away. */
export function showNotice(notice) {
  part("notice").hidden = !notice;
  if (!notice) return;
  document.querySelector("progress").hidden = true;
  part("message").textContent = notice.message;
  part("cause").textContent = notice.cause ?? "";
  part("again").hidden = !notice.again;
  part("replay").hidden = !notice.replay;
  // The link stays, for a browser that refuses a download which nobody clicked on.
  if (notice.replay) download("crash.yaml", notice.replay, part("replay"));
}

export function download(name, text, link = document.createElement("a")) {
  link.href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  link.download = name;
  link.click();
}
