swarmsift_module(report USES
  json
  read
  select
  study
  tune
  study
)
target_compile_options(swarmsift_report PRIVATE -O1)
