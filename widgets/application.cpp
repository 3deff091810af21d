#include "widgets/application.h"
namespace rigsight { bool hasDisplay(){return false;} int runWindow(const std::string&, const ReadOptions&){return 0;} }
