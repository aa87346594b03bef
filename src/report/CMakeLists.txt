swarmsift_module(report USES
  json
  select
  tune
)
target_compile_options(swarmsift_report PRIVATE -O1)
