enable_language(CXX)
library(FAST FILES src/*/*.cpp HEADERS include/box2d INCLUDES src NOTICES LICENSE)
target_compile_options(box2d PRIVATE -fno-builtin) # Every sine is to be Ghost's own.
# Ghost defines the allocator, so Box2D's own gets out of its way.
set_source_files_properties(${source}/src/common/b2_settings.cpp PROPERTIES
  COMPILE_DEFINITIONS "b2Alloc_Default=b2Alloc_Unused;b2Free_Default=b2Free_Unused")
# So does its search for new contacts.
set_source_files_properties(${source}/src/dynamics/b2_contact_manager.cpp PROPERTIES
  COMPILE_DEFINITIONS "FindNewContacts=FindNewContactsUnused")
