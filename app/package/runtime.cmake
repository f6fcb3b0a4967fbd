# cmake -D FROM=<conda environment> -D PROGRAMS=<their folder> -D LIST=<file> -P runtime.cmake
# Lists the files of an environment that the programs need at run time, relative to it.
cmake_minimum_required(VERSION 3.28...4.4)

function(find_all result)
  set(all)
  foreach(pattern IN LISTS ARGN)
    file(GLOB_RECURSE found ${FROM}/${pattern})
    if(NOT found)
      message(FATAL_ERROR "${FROM} has no ${pattern}")
    endif()
    list(APPEND all ${found})
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# What is loaded only when it is needed, so that no walk can find it.
set(plugins lib/qt6/plugins)
find_all(modules
  ${plugins}/platforms/libqoffscreen.so ${plugins}/platforms/libqwayland.so ${plugins}/platforms/libqxcb.so
  ${plugins}/iconengines/*.so ${plugins}/imageformats/*.so ${plugins}/platforminputcontexts/*.so
  ${plugins}/platformthemes/*.so ${plugins}/wayland-decoration-client/*.so ${plugins}/wayland-shell-integration/*.so
  lib/libgdal.so.[0-9][0-9]
  # MKL has kernels for each family of processors. These two serve all: see launcher.sh.
  lib/libmkl_avx2.so.* lib/libmkl_def.so.* lib/libmkl_vml_avx2.so.* lib/libmkl_vml_cmpt.so.* lib/libmkl_vml_def.so.*)

find_all(data
  fonts/Inter-*.otf fonts/NotoSans*.ttf fonts/NotoSerif-*.ttf fonts/DejaVuSans.ttf etc/fonts/*.conf
  share/X11/locale/* share/xkeyboard-config-2/*)
list(FILTER data EXCLUDE REGEX "/NotoSans(Display|[A-Za-z]*UI)-")

file(GET_RUNTIME_DEPENDENCIES
  EXECUTABLES ${PROGRAMS}/triptych ${PROGRAMS}/triptych-bench ${PROGRAMS}/triptych-lab
  LIBRARIES ${PROGRAMS}/libtriptych.so
  MODULES ${modules}
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|mvec|pthread|resolv|rt|util)\\.so" # The system's C library.
  RESOLVED_DEPENDENCIES_VAR libraries
  CONFLICTING_DEPENDENCIES_PREFIX twice)
# A library may be found by two ways, since the programs reach the environment through a link.
foreach(name IN LISTS twice_FILENAMES)
  list(APPEND libraries ${twice_${name}})
endforeach()

# With every link on the way to each file, because two names for one library must not load it twice.
file(REAL_PATH ${FROM} home)
set(files)
foreach(file IN LISTS modules libraries data)
  while(file)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET file FILENAME name)
    file(REAL_PATH ${folder} folder)
    cmake_path(IS_PREFIX home ${folder} isInside)
    if(NOT isInside)
      message(FATAL_ERROR "${file} is needed, and is not in ${FROM}")
    endif()
    file(RELATIVE_PATH relative ${home} ${folder}/${name})
    list(APPEND files ${relative})
    set(file)
    if(IS_SYMLINK ${folder}/${name})
      file(READ_SYMLINK ${folder}/${name} file)
      cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${folder})
    endif()
  endwhile()
endforeach()
list(REMOVE_DUPLICATES files)
list(SORT files)
list(JOIN files "\n" text)
file(WRITE ${LIST} "${text}\n")
