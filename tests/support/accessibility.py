from tests.support.hosting import ROOT

VIOLATIONS = """async ([within, runOnly, enabled]) => {
  const options = { resultTypes: ["violations"], rules: { "color-contrast": { enabled } } };
  if (runOnly) options.runOnly = runOnly;
  const { violations } = await axe.run(within ?? document, options);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


def violations(page, within=None, only=None, contrast=True):
    if not page.evaluate("!!window.axe"):
        page.evaluate((ROOT / "docs/_web/node_modules/axe-core/axe.min.js").read_text())
    return page.evaluate(VIOLATIONS, [within, only, contrast])
