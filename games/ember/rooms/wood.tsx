<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="wood" tilewidth="16" tileheight="16" tilecount="384" columns="32">
 <image source="../art/wood.png" width="512" height="192"/>
</tileset>
