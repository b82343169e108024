// Single-key shortcuts.

/** Calls `handle` for each key that is not being typed into a field or a dialog, until `signal` aborts. */
export function onShortcut(signal, handle) {
  const onKey = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (!event.target.closest("input, select, form, dialog")) handle(event);
  };
  document.addEventListener("keydown", onKey, { signal });
}
