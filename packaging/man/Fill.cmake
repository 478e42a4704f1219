# Makes <page> of <page>.in, with what <program> says of its commands and options in place of ".so sections".
execute_process(COMMAND ${program} --manual-sections OUTPUT_VARIABLE sections COMMAND_ERROR_IS_FATAL ANY)
file(READ ${page}.in text)
string(REPLACE ".so sections\n" "${sections}" text "${text}")
file(WRITE ${page} "${text}")
