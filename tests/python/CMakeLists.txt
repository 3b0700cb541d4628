# One test for each file: test_columns.py becomes test_python_columns.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  string(REGEX REPLACE "^test_" "test_python_" name ${name})
  add_test(NAME ${name} COMMAND "${Python_EXECUTABLE}" -m pytest -q -rs -p no:cacheprovider "${script}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python" TIMEOUT 600)
endforeach()
