usage:
  mandatory-flags:
    desc: None. As a module, the workflow needs its Python package installed (see docs/install.md).
    flags: ""
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
