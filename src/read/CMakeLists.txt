swarmsift_module(read USES core LIBRARIES Boost::iostreams FastFloat::fast_float ICU::uc)
