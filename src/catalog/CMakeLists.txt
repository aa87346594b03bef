swarmsift_module(catalog USES
  fuzzy
  rules
  select
  reduce
  minimize
  study
  tune
)
