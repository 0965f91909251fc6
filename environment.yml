name: overfitting-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - beautifulsoup4>=4.13
  - chardet>=5.2
  - contourpy>=1.2
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - lazy-loader>=0.4
  - matplotlib-base>=3.9
  - nbval>=0.11
  - numpy>=2.0
  - pandas>=2.2
  - scikit-learn>=1.6
  - threadpoolctl>=3.5
  - pip
  - pip:
      - -e .
