name: overfitting-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder reads only an exact version
  - anywidget>=0.9.13
  - beautifulsoup4>=4.13.4
  - chardet>=5.2
  - contourpy>=1.2
  - ipython>=7.34
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - lazy-loader>=0.4
  - matplotlib-base>=3.9
  - nbval>=0.11
  - numpy>=2.0
  - pandas>=2.2
  - scikit-learn>=1.6
  - threadpoolctl>=3.5
  - traitlets>=5.7.1
  - pip
  - pip:
      - -e .
