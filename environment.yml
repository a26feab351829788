name: clinsift
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14  # the latest that TensorFlow supports
  - pip
  - pip:
      - --requirement requirements.lock
      - --editable .
