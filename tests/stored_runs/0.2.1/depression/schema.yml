format: 1
id: id
outcome:
  column: y
  classes:
    well: ['0']
    ill: ['1']
design: {weight: weight, stratum: stratum, cluster: cluster}
variables:
  strong: {type: continuous}
  weak: {type: continuous}
  noise: {type: continuous}
  colour: {type: nominal}
  sex: {type: nominal}
  rare: {type: nominal}
  ward: {type: nominal}
  extra: {type: continuous}
