// The secret in a server's address, which keeps the other users of the machine out.
#pragma once

#include <string>

namespace ahc {

// It is kept in the user's cache folder, so a bookmark still works after a restart. Without that folder, each process
// has its own.
const std::string& access_token();

}  // namespace ahc
