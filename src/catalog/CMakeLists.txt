swarmsift_module(catalog USES
  select
  tune
)
