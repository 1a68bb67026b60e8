site_name: nnn
site_description: Replicate classifier benchmarks, and put your own model in the same table.
strict: true
hooks: [tools/manual/hooks.py]
extra_css: [docs/assets/manual.css]
extra: {polyfills: [docs/assets/iframe-worker.js], generator: false}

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
  - search
  - offline
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_style: numpy
            docstring_section_style: list
            filters: ["!^_", "!^nnn_", "!^(warm_ups|identifying_columns|is_linear_in_bins|restore|fitted_state|check_savable)$"]
            heading_level: 3
            inherited_members: true
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false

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
  - Project:
      - docs/contributing.md
      - CHANGELOG.md
