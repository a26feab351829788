# Paths are as `clinsift build` gathers them: book/ at the top, docs/ below it, and chapters/ from book/chapters.yml.
format: jb-book
root: index
parts:
  - caption: Lessons
    chapters:
      - file: chapters/lesson-dictionary
      - file: chapters/lesson-selection
      - file: chapters/lesson-leakage
      - file: chapters/lesson-winners-curse
      - file: chapters/lesson-beyond-accuracy
      - file: chapters/lesson-sample-size
      - file: chapters/lesson-survey-design
      - file: chapters/lesson-costs
  - caption: "Case study: bacteraemia"
    chapters:
      - file: chapters/bacteraemia-simulated
      - file: chapters/bacteraemia-vienna
      - file: sources/bacteraemia
  - caption: "Case study: survey items"
    chapters:
      - file: chapters/groc-simulated
      - file: chapters/groc-knee
      - file: chapters/groc-nhanes
      - file: sources/groc
  - caption: "Case study: depression"
    chapters:
      - file: chapters/depression-simulated
      - file: chapters/depression-2020-raw
      - file: chapters/depression-2020-extract
      - file: chapters/depression-2011
      - file: sources/depression
  - caption: "Case study: test costs"
    chapters:
      - file: chapters/alzheimer-simulated
      - file: chapters/alzheimer-craig-schapiro
      - file: chapters/alzheimer-heart
      - file: sources/alzheimer
  - caption: What it all shows
    chapters:
      - file: chapters/true-estimates
      - file: chapters/choosing-a-method
  - caption: Teaching
    chapters:
      - file: teaching
  - caption: Reference
    chapters:
      - file: glossary
      - file: bibliography
      - file: data
  - caption: Manual
    chapters:
      - file: docs/usage
      - file: docs/own-data
      - file: docs/files
      - file: docs/schema
      - file: docs/scoring
      - file: docs/sweeps
      - file: docs/book
      - file: docs/run-folder
      - file: docs/methods
      - file: docs/groc
      - file: docs/alzheimer
      - file: docs/depression
      - file: docs/accuracy
      - file: docs/benchmarks
      - file: docs/architecture
      - file: docs/extending
      - file: api
