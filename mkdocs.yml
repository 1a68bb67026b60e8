site_name: nnn
site_description: Replicate classifier benchmarks, and put your own model in the same table.
strict: true
hooks: [tools/manual/hooks.py]
extra_css: [docs/assets/manual.css]
extra:
  polyfills: [docs/assets/iframe-worker.js, docs/assets/search-as-typed.js]
  generator: false

theme:
  name: material
  font: false  # its fonts would come from the network
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: indigo}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: indigo}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

plugins:
  - search:
      fields: {title: {boost: 2}, text: {boost: 1}}  # the words of a message outweigh one in a heading
      separator: '[\s,:;!?=\[\]()"`/…]+|\.(?!\d)|(?<=\w)-|&[lg]t;'  # an option keeps its dashes
  - offline

markdown_extensions:
  - pymdownx.highlight: {pygments_lang_class: true}
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

not_in_nav: /nnn_cli/
nav:
  - Home: README.md
  - Tutorials:
      - docs/tutorials/replicate.md
      - docs/tutorials/compare.md
      - docs/tutorials/clinical.md
      - docs/tutorials/notebook.md
  - Guide:
      - docs/guide/data.md
      - docs/guide/stopped.md
      - docs/guide/splits.md
      - docs/guide/measures.md
      - docs/guide/verdicts.md
      - docs/guide/rivals.md
      - docs/guide/classifier.md
      - docs/guide/tuning.md
      - docs/guide/saving.md
      - docs/guide/paper.md
      - docs/guide/league.md
      - docs/guide/store.md
      - docs/guide/cluster.md
  - Methods and results:
      - docs/networks.md
      - docs/stack.md
      - docs/benchmarks.md
      - Reports:
          - Table 1 of the NNN paper: results/table1/report.md
          - Preconditioning: results/preconditioning/report.md
          - Beyond the two papers: results/beyond/report.md
          - The stack against its peers: results/stack/report.md
          - Hundreds of classifiers: results/hundreds/report.md
          - TabArena: results/tabarena/report.md
  - Reference:
      - docs/reference/commands.md
      - docs/reference/python.md
      - docs/reference/models.md
      - docs/reference/measures.md
      - docs/reference/statistics.md
      - docs/reference/study-files.md
      - docs/reference/data-files.md
      - docs/reference/catalogue.md
      - docs/reference/output.md
      - docs/reference/messages.md
  - Project:
      - docs/contributing.md
      - CHANGELOG.md
