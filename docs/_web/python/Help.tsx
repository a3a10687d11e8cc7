export const Help = ({ verb }: { verb: string }) => (
  <details class="editor-help">
    <summary>Keys and pictures</summary>
    <p>
      <kbd>Shift+Enter</kbd> {verb} the code. Once you have clicked or typed in the editor,{" "}
      <kbd>Tab</kbd> indents and <kbd>Escape</kbd> leaves it. These draw your arrays, and need no
      import:
    </p>
    <pre tabIndex={0}>
      {`show_image(train.images[3], "a 4")
show_weights(rc.fit(train).theta)
show_curve([s.objective for s in rc.newton(train)], log=True)`}
    </pre>
  </details>
);
