// What lasts from one simulation to the next.
#include "assets/internal.h"

AssetStore *asset_store_create(const Paks *paks, Workers *workers, const Log *log) {
    AssetStore *store = calloc(1, sizeof *store);
    if (store) *store = (AssetStore){paks, workers, log};
    return store;
}

static void drop_kept(AssetStore *store) {
    ARRAY_EACH (KeptAsset, kept, &store->kept) {
        asset_hold_drop(kept->hold);
        shared_drop(&kept->attempt->shared);
    }
    ARRAY_FREE(&store->kept);
}

void asset_store_destroy(AssetStore *store) {
    if (!store) return;
    drop_kept(store);
    ARRAY_EACH (AssetKind *, kind, &store->custom_kinds) free(*kind);
    ARRAY_FREE(&store->custom_kinds);
    name_map_free(&store->slots);
    free(store);
}

Assets *assets_add_root(Region *region) { return region_add_root(region, sizeof(Assets)); }

// Here and in assets_end, what memory does not suffice to keep is decoded again when it is wanted.
void assets_begin(Assets *assets, AssetStore *store) {
    *assets = (Assets){.table.revision = ++store->stamps,
                       .file_changes = store->file_changes,
                       .region = region_of(assets),
                       .store = store,
                       .paks = store->paks,
                       .log = store->log};
    ARRAY_EACH (KeptAsset, kept, &store->kept) {
        uint32_t slot;
        Error ignored;
        if (!asset_inputs_moved(&kept->attempt->inputs, store->paks) &&
            slot_find_or_add(assets, &kept->request, &slot, &ignored) &&
            slot_set_attempt(assets, slot, kept->attempt))
            slot_fill(assets, slot, kept->hold, &ignored);
    }
    drop_kept(store);
}

AssetStore *assets_end(Assets *assets) {
    AssetStore *store = assets->store;
    if (assets->file_changes != store->file_changes) return store; // Its data may be out of date.
    ARRAY_EACH (AssetSlot, slot, &assets->slots) {
        if (!slot->hold || !slot->attempt ||
            !ARRAY_PUSH(&store->kept, (KeptAsset){slot->request, slot->hold, slot->attempt}))
            continue;
        asset_hold_share(slot->hold);
        shared_hold(&slot->attempt->shared);
    }
    return store;
}

Assets *assets_create(const Paks *paks, Workers *workers, const Log *log, Error *err) {
    Region *region = region_create(NULL);
    AssetStore *store = asset_store_create(paks, workers, log);
    if (region && store) {
        Assets *assets = assets_add_root(region);
        assets_begin(assets, store);
        return assets;
    }
    region_destroy(region);
    asset_store_destroy(store);
    return NULL_OUT_OF_MEMORY(err);
}

void assets_destroy(Assets *assets) {
    if (!assets) return;
    AssetStore *store = assets->store;
    region_destroy(assets->region);
    asset_store_destroy(store);
}
