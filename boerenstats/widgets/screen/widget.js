// The browser's half of widget.py: a form's line is anywidget's model.

// A picture goes to the share sheet, where there is one.
function handOver(file) {
  if (file.type !== "image/png" || !navigator.canShare?.({ files: [file] })) return download(file);
  navigator.share({ files: [file] }).catch(({ name }) => name === "AbortError" || download(file));
}

function render({ model, el }) {
  const form = showForm(el, {
    page: () => model.get("_page"),
    slot: (name) => model.get("_slots")[name],
    send: (message, contents) => model.send(message, undefined, contents && [contents]),
    save: handOver,
    stillApplies: () => true,
  });
  model.on("change:_page", () => form.receive({ page: true }));
  model.on("change:_slots", () => form.receive({ slot: true }));
  model.on("msg:custom", (message, buffers) => form.receive(message, buffers?.[0]));
  return form.close;
}

export default { render };
