swarmsift_module(catalog USES
  select
  study
  tune
)
