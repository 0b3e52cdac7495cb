# The libraries that jobs use, as in pyproject.toml; a test keeps the two in step.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - arviz>=0.23,<0.24
  - astropy-base>=7
  - corner>=2.2
  - dynesty>=3,<4
  - emcee>=3.1.6
  - h5netcdf>=1.6
  - h5py>=3.12
  - jinja2>=3.1
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2
  - pandas>=2.2
  - platformdirs>=4
  - pooch>=1.8
  - pydantic>=2.9
  - pylatexenc>=2.10
  - python-calamine>=0.3
  - pyyaml>=6
  - requests>=2.32
  - scipy>=1.17
  - seaborn-base>=0.13.2
  - tqdm>=4.66
