swarmsift_module(catalog USES
  fuzzy
  select
  reduce
  minimize
  study
  tune
)
