swarmsift_module(read USES table LIBRARIES EXPAT::EXPAT FastFloat::fast_float ICU::uc libzip::libzip
                 ZLIB::ZLIB)
