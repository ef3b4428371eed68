{{ fivetran_utils.union_connections(connection_dictionary='shop_sources', single_source_name='shop', single_table_name='customer') }}
