#include "core/common/precompiled.h"

#ifdef TRIPTYCH_SHARES_FORMAT_SINKS
template class std::__format::_Seq_sink<std::string>;
template class std::__format::_Seq_sink<std::wstring>;
#endif
