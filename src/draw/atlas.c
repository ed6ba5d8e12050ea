#include "draw/atlas.h"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#define PAGE_TEXELS ((uint64_t)MYR_PAGE_SIZE * MYR_PAGE_SIZE)
/* A page's number has ten bits in draw/sample.wgsl. */
#define MOST_PAGES 1024U

struct myr_page {
    stbrp_context packer;
    stbrp_rect refused; /* the smallest that did not fit, so none as large need be tried */
    stbrp_node nodes[MYR_PAGE_SIZE];
};

static uint32_t most_pages(const myr_atlas *atlas) {
    return MYR_MIN(atlas->gpu->limits.maxTextureArrayLayers, MOST_PAGES);
}

static myr_status fail_full(const myr_atlas *atlas) {
    myr_fail(atlas->gpu->env, MYR_ERROR_LIMIT,
             "the atlas is full: this device's limit is %u pages of %u by %u pixels",
             most_pages(atlas), MYR_PAGE_SIZE, MYR_PAGE_SIZE);
    return MYR_ERROR_LIMIT;
}

static void drop_pages(myr_env *env, myr_pages *pages, size_t kept) {
    while (pages->count > kept)
        myr_free(env, pages->items[--pages->count]);
}

static void free_pages(myr_env *env, myr_pages *pages) {
    drop_pages(env, pages, 0);
    myr_free(env, pages->items);
}

static myr_status add_page(const myr_atlas *atlas, myr_pages *pages) {
    if (pages->count == most_pages(atlas))
        return fail_full(atlas);
    MYR_TRY(MYR_RESERVE(atlas->gpu->env, *pages, pages->count + 1));
    myr_page *page = myr_alloc(atlas->gpu->env, 1, sizeof *page);
    if (!page)
        return MYR_ERROR_MEMORY;
    stbrp_init_target(&page->packer, MYR_PAGE_SIZE, MYR_PAGE_SIZE, page->nodes, MYR_PAGE_SIZE);
    page->refused = (stbrp_rect){.w = MYR_PAGE_SIZE + 1, .h = MYR_PAGE_SIZE + 1};
    pages->items[pages->count++] = page;
    return MYR_OK;
}

/* Returns how many of `rects` are left; they move to its start. */
static size_t fill_page(myr_page *page, uint32_t number, stbrp_rect *rects, size_t count,
                        myr_piece *pieces) {
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        stbrp_rect rect = rects[i];
        if (rect.w >= page->refused.w && rect.h >= page->refused.h) {
            rects[i] = rects[left];
            rects[left++] = rect;
        }
    }
    stbrp_pack_rects(&page->packer, rects + left, (int)(count - left));
    for (size_t i = left; i < count; i++) {
        myr_piece *piece = &pieces[rects[i].id];
        if (rects[i].was_packed) {
            piece->page = number;
            piece->region.x = (uint32_t)rects[i].x;
            piece->region.y = (uint32_t)rects[i].y;
        } else {
            if (rects[i].w * rects[i].h < page->refused.w * page->refused.h)
                page->refused = rects[i];
            rects[left++] = rects[i];
        }
    }
    return left;
}

/* Adds pages as needed, unless `fitted` is given: that then tells if there was room. */
static myr_status pack(const myr_atlas *atlas, myr_pages *pages, myr_piece *pieces, size_t count,
                       bool *fitted) {
    stbrp_rect *rects = myr_alloc(atlas->gpu->env, count, sizeof *rects);
    if (!rects)
        return MYR_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        rects[i] = (stbrp_rect){.id = (int)i,
                                .w = (stbrp_coord)pieces[i].region.width,
                                .h = (stbrp_coord)pieces[i].region.height};
    myr_status status = MYR_OK;
    for (uint32_t page = 0; count > 0; page++) {
        if (page == pages->count && (fitted || (status = add_page(atlas, pages)) != MYR_OK))
            break;
        count = fill_page(pages->items[page], page, rects, count, pieces);
    }
    if (fitted)
        *fitted = count == 0;
    myr_free(atlas->gpu->env, rects);
    return status;
}

static myr_status create_texture(const myr_atlas *atlas, myr_texture *texture, size_t pages) {
    return myr_texture_create(
        atlas->gpu, texture,
        &(myr_texture_desc){"the atlas", WGPUTextureFormat_RGBA8Unorm,
                            WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc |
                                WGPUTextureUsage_CopyDst,
                            MYR_PAGE_SIZE, MYR_PAGE_SIZE, (uint32_t)MYR_MAX(pages, 1)});
}

static void copy(myr_gpu *gpu, const myr_texture *from, WGPUOrigin3D origin, const myr_texture *to,
                 const myr_piece *piece) {
    myr_gpu_section(gpu, "upload");
    wgpuCommandEncoderCopyTextureToTexture(
        myr_gpu_encoder(gpu),
        &(WGPUTexelCopyTextureInfo){.texture = from->handle, .origin = origin},
        &(WGPUTexelCopyTextureInfo){.texture = to->handle,
                                    .origin = {piece->region.x, piece->region.y, piece->page}},
        &(WGPUExtent3D){piece->region.width, piece->region.height, 1});
}

void myr_atlas_copy(myr_atlas *atlas, const myr_texture *from, uint32_t x, uint32_t y,
                    const myr_piece *to) {
    copy(atlas->gpu, from, (WGPUOrigin3D){x, y, 0}, &atlas->texture, to);
}

static myr_status grow_texture(myr_atlas *atlas) {
    uint32_t held = wgpuTextureGetDepthOrArrayLayers(atlas->texture.handle);
    if (atlas->pages.count <= held)
        return MYR_OK;
    myr_texture grown = {0};
    size_t roomy = MYR_MIN(held + held / 2, most_pages(atlas));
    MYR_TRY(create_texture(atlas, &grown, MYR_MAX(atlas->pages.count, roomy)));
    for (uint32_t page = 0; page < held; page++)
        copy(atlas->gpu, &atlas->texture, (WGPUOrigin3D){0, 0, page}, &grown,
             &(myr_piece){page, {0, 0, MYR_PAGE_SIZE, MYR_PAGE_SIZE}});
    myr_texture_release(atlas->gpu, &atlas->texture);
    atlas->texture = grown;
    return MYR_OK;
}

static void move_entries(myr_atlas *atlas, const myr_piece *places, const myr_texture *to) {
    for (myr_atlas_entry *entry = atlas->entries; entry; entry = entry->next) {
        for (myr_piece *piece = entry->pieces; piece < entry->pieces + entry->count; piece++) {
            copy(atlas->gpu, &atlas->texture,
                 (WGPUOrigin3D){piece->region.x, piece->region.y, piece->page}, to, places);
            *piece = *places++;
        }
    }
}

/* The packer cannot take back a rectangle, so freed room is won by packing everything afresh. */
static myr_status repack(myr_atlas *atlas) {
    myr_env *env = atlas->gpu->env;
    size_t count = 0;
    for (const myr_atlas_entry *entry = atlas->entries; entry; entry = entry->next)
        count += entry->count;
    myr_piece *places = myr_alloc(env, count, sizeof *places);
    if (!places)
        return MYR_ERROR_MEMORY;
    count = 0;
    for (const myr_atlas_entry *entry = atlas->entries; entry; entry = entry->next)
        for (uint32_t i = 0; i < entry->count; i++)
            places[count++] = entry->pieces[i];
    myr_pages pages = {0};
    myr_texture texture = {0};
    myr_status status = pack(atlas, &pages, places, count, NULL);
    if (status == MYR_OK)
        status = create_texture(atlas, &texture, pages.count);
    if (status == MYR_OK) {
        move_entries(atlas, places, &texture);
        myr_texture_release(atlas->gpu, &atlas->texture);
        free_pages(env, &atlas->pages);
        atlas->texture = texture;
        atlas->pages = pages;
        atlas->freed = 0;
        atlas->moved = true;
    } else {
        free_pages(env, &pages);
    }
    myr_free(env, places);
    return status;
}

static uint64_t texels_of(const myr_atlas_entry *entry) {
    uint64_t texels = 0;
    for (uint32_t i = 0; i < entry->count; i++)
        texels += (uint64_t)entry->pieces[i].region.width * entry->pieces[i].region.height;
    return texels;
}

static myr_status find_places(myr_atlas *atlas, myr_atlas_entry *entry) {
    if (atlas->freed > 0 && atlas->freed * 4 >= atlas->live) {
        bool fitted = false;
        MYR_TRY(pack(atlas, &atlas->pages, entry->pieces, entry->count, &fitted));
        if (fitted)
            return MYR_OK;
        MYR_TRY(repack(atlas));
    }
    size_t before = atlas->pages.count;
    myr_status status = pack(atlas, &atlas->pages, entry->pieces, entry->count, NULL);
    if (status == MYR_OK)
        status = grow_texture(atlas);
    if (status != MYR_OK)
        drop_pages(atlas->gpu->env, &atlas->pages, before);
    return status;
}

myr_status myr_atlas_add(myr_atlas *atlas, myr_atlas_entry *entry) {
    uint64_t texels = texels_of(entry);
    if (atlas->live + texels > most_pages(atlas) * PAGE_TEXELS)
        return fail_full(atlas);
    MYR_TRY(find_places(atlas, entry));
    atlas->live += texels;
    entry->next = atlas->entries;
    if (entry->next)
        entry->next->link = &entry->next;
    entry->link = &atlas->entries;
    atlas->entries = entry;
    return MYR_OK;
}

void myr_atlas_remove(myr_atlas *atlas, myr_atlas_entry *entry) {
    if (!entry->link)
        return;
    *entry->link = entry->next;
    if (entry->next)
        entry->next->link = entry->link;
    entry->link = NULL;
    atlas->live -= texels_of(entry);
    atlas->freed += texels_of(entry);
}

myr_status myr_atlas_trim(myr_atlas *atlas) {
    bool wasteful = atlas->pages.count > 2 && atlas->freed > 3 * atlas->live;
    return wasteful ? repack(atlas) : MYR_OK;
}

myr_status myr_atlas_start(myr_atlas *atlas, myr_gpu *gpu) {
    *atlas = (myr_atlas){.gpu = gpu};
    MYR_TRY(create_texture(atlas, &atlas->texture, 1));
    myr_gpu_begin_scope(gpu);
    atlas->sampler = wgpuDeviceCreateSampler(
        gpu->wgpu.device, &(WGPUSamplerDescriptor){.addressModeU = WGPUAddressMode_ClampToEdge,
                                                   .addressModeV = WGPUAddressMode_ClampToEdge,
                                                   .addressModeW = WGPUAddressMode_ClampToEdge,
                                                   .magFilter = WGPUFilterMode_Linear,
                                                   .minFilter = WGPUFilterMode_Linear,
                                                   .mipmapFilter = WGPUMipmapFilterMode_Nearest,
                                                   .maxAnisotropy = 1});
    return myr_gpu_end_scope(gpu, "create a sampler");
}

void myr_atlas_stop(myr_atlas *atlas) {
    if (!atlas->gpu)
        return;
    if (atlas->sampler)
        wgpuSamplerRelease(atlas->sampler);
    myr_texture_release(atlas->gpu, &atlas->texture);
    free_pages(atlas->gpu->env, &atlas->pages);
}
