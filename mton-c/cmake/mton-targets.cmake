# Defines mton::static and mton::shared, from MTON_LIBRARY_DIR, MTON_RUNTIME_DIR and MTON_INCLUDE_DIR.
if(TARGET mton::static)
  return()
endif()

set(mton_static ${MTON_LIBRARY_DIR}/libmton.a)
set(mton_import "")
set(mton_soname "")
if(WIN32)
  set(mton_shared ${MTON_RUNTIME_DIR}/mton.dll)
  set(mton_import ${MTON_LIBRARY_DIR}/libmton.dll.a)
  set(mton_system_libraries advapi32 bcrypt dbghelp ntdll ole32 shell32 userenv ws2_32)
  if(MSVC OR CMAKE_C_SIMULATE_ID STREQUAL MSVC OR CMAKE_CXX_SIMULATE_ID STREQUAL MSVC)
    set(mton_static ${MTON_LIBRARY_DIR}/mton.lib)
    set(mton_import ${MTON_LIBRARY_DIR}/mton.dll.lib)
  endif()
elseif(APPLE)
  set(mton_shared ${MTON_RUNTIME_DIR}/libmton.dylib)
  set(mton_soname @rpath/libmton.dylib)
  set(mton_system_libraries iconv)
else()
  set(mton_shared ${MTON_RUNTIME_DIR}/libmton.so)
  set(mton_soname libmton.so)
  set(mton_system_libraries dl m)
  if(NOT ANDROID)
    list(APPEND mton_system_libraries pthread)
  endif()
endif()

add_library(mton::static STATIC IMPORTED GLOBAL)
set_target_properties(mton::static PROPERTIES
  IMPORTED_LOCATION "${mton_static}"
  INTERFACE_INCLUDE_DIRECTORIES "${MTON_INCLUDE_DIR}"
  INTERFACE_LINK_LIBRARIES "${mton_system_libraries}")

add_library(mton::shared SHARED IMPORTED GLOBAL)
set_target_properties(mton::shared PROPERTIES
  IMPORTED_LOCATION "${mton_shared}"
  IMPORTED_IMPLIB "${mton_import}"
  IMPORTED_SONAME "${mton_soname}"
  INTERFACE_INCLUDE_DIRECTORIES "${MTON_INCLUDE_DIR}")
