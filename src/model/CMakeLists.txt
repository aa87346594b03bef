swarmsift_module(model TEST_LIBRARIES swarmsift_read USES
  json
  classifier
)
