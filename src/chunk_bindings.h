// A model whose rows are in chunks, which R reads.
#ifndef YUDO_CHUNK_BINDINGS_H
#define YUDO_CHUNK_BINDINGS_H

#include <memory>

#include "bindings.h"
#include "likelihood/chunks.h"

namespace yudo {

// Null unless the likelihood needs rows that the model does not hold. The model must outlive it.
std::unique_ptr<Chunks> read_chunks(SEXP model);

}  // namespace yudo

#endif
