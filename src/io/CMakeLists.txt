swarmsift_module(USES data LIBRARIES EXPAT::EXPAT FastFloat::fast_float ICU::uc libzip::libzip
                 ZLIB::ZLIB)
