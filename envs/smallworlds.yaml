# The libraries that jobs use, as in pyproject.toml; a test keeps the two in step.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.14
  - arviz>=1.4
  - arviz-stats>=1.4
  - astropy-base>=8.0
  - dynesty>=3.2,<4
  - emcee>=3.1.6
  - h5netcdf>=1.9
  - h5py>=3.16
  - jinja2>=3.1
  - llvmlite>=0.50
  - matplotlib-base>=3.11
  - numba>=0.68
  - numpy>=2.5
  - pandas>=3.1
  - platformdirs>=4.16
  - pooch>=1.9
  - pydantic>=2.14
  - pylatexenc>=2.11
  - python-calamine>=0.12
  - pyyaml>=6
  - requests>=2.34
  - scipy>=1.18
  - seaborn-base>=0.13.2
  - tqdm>=4.70
