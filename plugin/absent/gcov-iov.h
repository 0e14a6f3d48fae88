/* GCC 11's gcov-io.h includes this, but it is not installed. It has only the version of .gcda
   files, which the plugin never needs. */
