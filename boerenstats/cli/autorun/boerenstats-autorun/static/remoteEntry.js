// A JupyterLab extension, small enough to need no build: it runs our own notebooks when they are
// opened and after their kernel restarts, so that nobody has to know about cells to keep score.
// Only the `boerenstats` command loads it, and that command gives the code that we ship.

(() => {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const ours = new Map(Object.entries(config.boerenstatsNotebooks ?? {}));
  const watched = new WeakSet();

  async function watch(app, panel) {
    if (!panel?.sessionContext || !ours.has(panel.context?.path) || watched.has(panel)) return;
    watched.add(panel);
    const { sessionContext, content: notebook } = panel;
    const shipped = ours.get(panel.context.path);
    let due = true;

    async function runIfDue() {
      const kernel = sessionContext.session?.kernel;
      const ready = kernel?.status === "idle" && kernel.connectionStatus === "connected";
      if (!due || !ready || app.shell.currentWidget !== panel) return;
      due = false;
      // Running cells one by one leaves the notebook at its top, where the form is.
      // The user's own cells are passed over. Ours build on each other, so they run only as far
      // as the first that was changed or removed.
      let next = 0;
      for (const cell of notebook.widgets.filter((cell) => cell.model.type === "code")) {
        if (cell.model.sharedModel.getSource() !== shipped[next]) continue;
        next += 1;
        cell.constructor.execute(cell, sessionContext).catch(() => {});
      }
    }

    await Promise.all([app.restored, panel.context.ready, panel.revealed, sessionContext.ready]);
    sessionContext.statusChanged.connect((_, status) => {
      if (status === "restarting" || status === "autorestarting") due = true;
    });
    const timer = setInterval(runIfDue, 250);
    panel.disposed.connect(() => clearInterval(timer));
  }

  const plugin = {
    id: "boerenstats-autorun:plugin",
    autoStart: true,
    activate(app) {
      app.shell.currentChanged.connect((_, { newValue }) => watch(app, newValue));
      app.restored.then(() => {
        watch(app, app.shell.currentWidget);
        if (window.innerWidth < 1000) app.shell.collapseLeft();
      });
    },
  };

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["boerenstats-autorun"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
