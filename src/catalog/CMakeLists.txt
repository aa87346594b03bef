swarmsift_module(catalog USES
  select
)
