format: 1

reasons:
  images_only: >-
    Airbyte loads a product's images and not its other media, and gives the image's id where Fivetran has that of the media item.
    The ids agree between these tables, but not with Fivetran's.
  not_in_variant: Airbyte's query of variants does not ask for it.
  not_in_item: Airbyte's query of inventory items does not ask for it.
  letter_case: It is in upper case, as GraphQL gives it. The package's samples do not show Fivetran's spelling, and no figure depends on it.
  reload_catalog: Set the start date before the shop opened, and refresh the product_variants and inventory_items streams.

steps:
  live_products:
    from: products
    lookups:
      deletion: {from: deleted_products, match: {id: id}}
    where: deletion.id is null
    keep: [id, tags, images, featured_media]

  # A variant that is less than a day old may have been made between the reading of two streams.
  settled_variants:
    from: product_variants
    lookups:
      deletion: {from: deleted_products, match: {id: product_id}}
    where: deletion.id is null and created_at < add_ms(_airbyte_extracted_at, -86400000)
    keep: [id, product_id, inventory_item_id, inventory_quantity]

tables:
  product:
    created: created_at
    updated: updated_at
    deletes: A product that is in the deleted_products stream has _fivetran_deleted. It keeps its values, and loses its tags and media.
    lookups:
      deletion: {from: deleted_products, match: {id: id}}
    columns:
      _fivetran_deleted: deletion.id is not null
      status: {sql: status, approximate: $letter_case}
      published_scope: {unavailable: Airbyte declares `published_scope` and never fills it. Fivetran has stopped filling it too.}

  product_tag:
    from: live_products
    unnest: split(tags, ',') as tag
    parent: {table: product, columns: [product_id]}
    where: trim(tag) <> ''
    columns:
      product_id: id
      index: index(tag) + 1
      value: trim(tag)

  product_variant:
    created: created_at
    parent: {table: product, columns: [product_id]}
    deletes: A deleted variant goes when the stream is next overwritten.
    columns:
      legacy_resource_id: id
      option_1: {sql: "options[0].value", approximate: $retired}
      option_2: {sql: "options[1].value", approximate: $retired}
      option_3: {sql: "options[2].value", approximate: $retired}
      old_inventory_quantity: {sql: old_inventory_quantity, approximate: $retired}
      weight: {sql: weight, approximate: $retired}
      weight_unit:
        sql: case weight_unit when 'GRAMS' then 'g' when 'KILOGRAMS' then 'kg' when 'OUNCES' then 'oz' when 'POUNDS' then 'lb' end
        approximate: $retired
      # Airbyte's own `grams` is the weight without its fraction, in whatever unit that has.
      grams:
        sql: >-
          round(cast(weight as decimal)
          * case weight_unit when 'GRAMS' then 1 when 'KILOGRAMS' then 1000 when 'OUNCES' then 28.349523 when 'POUNDS' then 453.59237 end)
        approximate: $retired
      fulfillment_service: {unavailable: $not_in_variant}
      inventory_management: {unavailable: $not_in_variant}
      requires_components: {unavailable: $not_in_variant}
      sellable_online_quantity: {unavailable: $not_in_variant}
    expect:
      - none:
          variants_without_product:
            from: settled_variants
            lookups:
              product: {from: products, match: {id: product_id}}
            where: product.id is null
            keep: [id, product_id]
        unless_history: {table: product, match: {id: product_id}}
        finding: variants name a product that is missing
        costs: shopify__products lacks these products and their sales.
        fix: Set the start date before the shop opened, and refresh the products stream.

  media:
    from: product_images
    updated: updated_at
    approximate: $images_only
    columns:
      # The stream leaves out an image that has no address yet.
      status: "'READY'"

  media_image:
    from: product_images
    approximate: $images_only
    columns:
      media_id: id
      image_id: id
      image_alt_text: alt
      image_height: height
      image_width: width
      image_url: src

  product_media:
    from: live_products
    parent: {table: product, columns: [product_id]}
    approximate: $images_only
    columns: {product_id: id}
    union:
      - unnest: images as picture
        columns: {media_id: picture.id}
      # A product that has only a video still has media, which is all that the package asks of this table.
      - where: featured_media.media_content_type <> 'IMAGE'
        columns: {media_id: "cast(regexp_extract(featured_media.id, '([0-9]+)$') as bigint)"}

  product_variant_media:
    from: product_variants
    parent: {table: product_variant, columns: [product_variant_id]}
    where: image_id is not null
    approximate: $images_only
    columns: {product_variant_id: id, media_id: image_id}

  collection:
    updated: updated_at
    steps:
      automatic_collections:
        from: smart_collections
        keep: [id, disjunctive, published_scope]
        columns:
          # Airbyte declares a rule a string, so each arrives in Python notation.
          rule_list: "'[' || array_join(rules, ', ') || ']'"
    lookups:
      smart: {from: automatic_collections, match: {id: id}}
      manual: {from: custom_collections, match: {id: id}}
    columns:
      disjunctive: smart.disjunctive
      published_scope: coalesce(smart.published_scope, manual.published_scope)
      sort_order: {sql: sort_order, approximate: $letter_case}
      rules:
        sql: parse_python(smart.rule_list)
        approximate: The rules have the keys and words of the REST API. Fivetran's may have GraphQL's.

  collection_product:
    parent: {table: collection, columns: [collection_id]}
    deletes: A product that leaves a collection goes when the stream is next overwritten.

  location:
    updated: updated_at
    columns:
      address_1: address1
      address_2: address2

  inventory_item:
    created: created_at
    updated: updated_at
    deletes: >-
      A deleted item stays, with _fivetran_deleted false. It leaves shopify__inventory_levels all the same, since its levels and
      its variant go.
    lookups:
      variant: {from: product_variants, match: {inventory_item_id: id}}
      level: {from: inventory_levels, match: {inventory_item_id: id}, order: [location_id]}
    columns:
      legacy_resource_id: id
      cost: {sql: cost, approximate: $retired}
      unit_cost_amount: cost
      unit_cost_currency_code: currency_code
      inventory_history_url: level.inventory_history_url
      measurement_weight_value: variant.weight
      measurement_weight_unit: variant.weight_unit
      measurement_id: {unavailable: $not_in_item}
      tracked_editable_locked: {unavailable: $not_in_item}
      tracked_editable_reason: {unavailable: $not_in_item}

  inventory_level:
    updated: updated_at
    deletes: A level goes when the stream is next overwritten.
    columns:
      id: &level_id cast(split_part(split_part(admin_graphql_api_id, '?', 1), 'InventoryLevel/', 2) as bigint)
      # The record's own `available` is declared and never filled.
      available: {sql: "cast(find(quantities, 'name', 'available', 'quantity') as bigint)", approximate: $retired}
    expect:
      - none:
          levels_without_a_match:
            from: inventory_levels
            lookups:
              item: {from: inventory_items, match: {id: inventory_item_id}}
              variant: {from: product_variants, match: {inventory_item_id: inventory_item_id}}
            # A level that is less than a day old may have been made between the reading of two streams.
            where: (item.id is null or variant.id is null) and created_at < add_ms(_airbyte_extracted_at, -86400000)
            keep: [inventory_item_id]
        unless_history: {table: product_variant, match: {inventory_item_id: inventory_item_id}}
        finding: inventory levels have no item or no variant
        costs: The package drops them, so shopify__inventory_levels lacks their stock.
        fix: $reload_catalog
      - none:
          stocked_variants_without_level:
            from: settled_variants
            lookups:
              level: {from: inventory_levels, match: {inventory_item_id: inventory_item_id}}
            where: inventory_quantity <> 0 and level.id is null
            keep: [id]
        finding: variants have stock but no inventory level
        costs: shopify__inventory_levels lacks their stock.
        fix: Set the start date before the shop opened, and refresh the inventory_levels stream.
      - columns: [location_id]
        in: location
        finding: inventory levels name a location that is missing
        costs: The package drops them, so shopify__inventory_levels lacks their stock.
        fix: Grant the read_locations scope and sync the locations stream.

  inventory_quantity:
    from: inventory_levels
    unnest: quantities as stock
    parent: {table: inventory_level, columns: [inventory_level_id, inventory_item_id]}
    keep: [stock.id]
    columns:
      inventory_level_id: *level_id
      updated_at: stock.updatedAt
