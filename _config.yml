# `clinsift build` executes the notebooks with papermill, gathers the pages, and renders them with these settings.
title: Worth Measuring
author: the clinsift developers
copyright: "2027"
only_build_toc_files: true

execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    # Jupyter Book's defaults, less thebe, which would fetch a script from another host.
    extensions:
      [sphinx_togglebutton, sphinx_copybutton, myst_nb, jupyter_book, sphinx_external_toc, sphinx_design,
       sphinx_comments, sphinx_book_theme, sphinx.ext.autodoc, sphinx.ext.napoleon]
    # The API reference. Docstrings mark code as Markdown does.
    default_role: literal
    autodoc_member_order: bysource
    autodoc_typehints: none
    toc_object_entries_show_parents: hide
    html_context: {default_mode: auto}
    # A search result's summary needs a request that browsers refuse to a page opened from disk.
    html_show_search_summary: false
    html_use_index: false
    mathjax_path: tex-svg.js
    myst_heading_anchors: 3
    nb_code_prompt_show: code
    nb_code_prompt_hide: hide code
    html_theme_options:
      navbar_persistent: []
      use_download_button: true
      use_fullscreen_button: false
      show_toc_level: 2
      navigation_with_keys: false
