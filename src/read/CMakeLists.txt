swarmsift_module(read USES core LIBRARIES EXPAT::EXPAT FastFloat::fast_float ICU::uc libzip::libzip
                 ZLIB::ZLIB)
