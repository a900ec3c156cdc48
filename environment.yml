# conda env create -f environment.yml && conda activate lecturekit && lecturekit lab
name: lecturekit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - ipykernel
  - ipywidgets>=8.1
  - jinja2>=3.1
  - joblib>=1.5
  - jupyter-book>=1.0.4,<2
  - jupyterlab>=4.2
  - jupytext>=1.16
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbformat>=5.10
  - nbgrader>=0.9.5
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10
  - psutil>=6
  - pyyaml>=6
  - scikit-learn>=1.6
  - scipy>=1.13
  - threadpoolctl>=3.5
  - tqdm>=4.66
  # For the tests
  - hypothesis
  - nbval>=0.11
  - polars
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - sphinx-mathjax-offline
      - -e .
