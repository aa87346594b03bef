swarmsift_module(catalog USES
  select
  reduce
  minimize
  study
  tune
)
