# conda env create -f environment.yml. The dependencies themselves are listed in pyproject.toml.
name: ldsviz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - pip:
      - -c constraints.txt
      - -e .[dev,clang]
