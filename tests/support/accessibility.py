from tests.support.hosting import ROOT

VIOLATIONS = """async (within) => {
  const { violations } = await axe.run(within ?? document, { resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


def violations(page, within=None):
    page.add_script_tag(path=ROOT / "docs/_web/node_modules/axe-core/axe.min.js")
    return page.evaluate(VIOLATIONS, within)
