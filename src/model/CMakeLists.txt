swarmsift_module(model TEST_LIBRARIES swarmsift_read USES
  fuzzy
  json
  rules
  classifier
)
