# As CMAKE_PROJECT_app_INCLUDE, this makes the project find its own libcu++ alone, after its last line.
cmake_language(DEFER CALL find_package libcudacxx REQUIRED)
